"""The query tree, its parser and the engines. Imports neither Django nor the analysis package."""
