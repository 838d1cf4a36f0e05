"""The routes: a module for each page, with the changes that are made from it."""
