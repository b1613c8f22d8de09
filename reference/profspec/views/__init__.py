"""What people read: tables, the listing of `explain` and its page. None knows a format."""
