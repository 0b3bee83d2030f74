"""The search engine: grows each pair from both dots, best first, and prunes hopeless positions."""
