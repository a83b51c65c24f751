"""What `scripts/package` builds a release with. It runs in the checkout's .venv."""
