"""A study's files as one table, with its samples chosen, its genes named and its scale known."""
