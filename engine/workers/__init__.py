"""Running other people's code in processes of its own."""
