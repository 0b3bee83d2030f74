"""A board as clauses, solved by MiniSat. `solver.schedule` says which passes run, and when."""
