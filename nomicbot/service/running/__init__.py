"""The running bot: reading the mailbox, keeping time, sending, publishing, and watching its own health."""
