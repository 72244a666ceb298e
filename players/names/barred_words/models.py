from django.db import models

MAX_WORD_LENGTH = 60
MAX_WORDS = 2000  # Every message is checked against the whole list.


class BarredWord(models.Model):
    """A word or a phrase."""

    text = models.CharField(max_length=MAX_WORD_LENGTH, help_text="As the moderator typed it.")
    key = models.TextField(unique=True, help_text="What to look for: `spelling.search_key`.")

    class Meta:
        ordering = ["text"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.text
