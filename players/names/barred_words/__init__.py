"""Words that moderators keep out of names and chat, and names that would pose as staff."""
