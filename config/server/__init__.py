"""What only a process needs: the bridge to Django, threads, workers and monitoring."""
