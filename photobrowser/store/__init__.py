"""What is kept on disk for a library, and all SQL.

Most modules here hold one table or property of `index.sqlite`, as plain functions that take the connection.
`typed/` has the other database. `schemas/` explains the tables.

A parameter `since` is a number from the log in `changes`: only the photos that changed after it are looked
at, and None stands for all.
"""
