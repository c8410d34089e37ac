"""E-mail as an input: single messages and mailboxes."""
