"""What each command does. A handler returns a reply or raises a refusal; it never prints."""
