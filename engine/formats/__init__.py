"""Text and bytes to boards and saved games, and back. Nothing here opens a file."""
