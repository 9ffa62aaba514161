"""Run by Alembic for `nomicbot.store.formats.migrate`, which holds the lock and the transaction."""

from alembic import context

connection = context.config.attributes["connection"]
if not connection.in_transaction():
    connection.begin()  # Alembic would otherwise commit after each migration.
context.configure(connection=connection, transactional_ddl=True)
context.run_migrations()
