"""Builds the static app: the page and its Python, run by Pyodide in a Web Worker."""
