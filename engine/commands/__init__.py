"""What can be typed at the prompt. A handler returns a reply or raises a refusal."""
