"""Work for the pool, in a module that its workers can import quickly."""


def evaluate(expression, emit):
    emit(eval(expression))
