"""Where the user is in a library, what was found for that, and the pages that show it."""
