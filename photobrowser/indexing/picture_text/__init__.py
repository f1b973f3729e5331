"""The long pass that reads the text in pictures."""
