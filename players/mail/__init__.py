"""Mail about an account: links that verify an address or reset a password, and warnings."""
