"""What `mines check` shows: a report for people, and fields for programs and spreadsheets."""
