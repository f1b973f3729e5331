"""The page that shows why photos were found: by their picture, by their caption, or by both."""
