"""Alembic's entry point. It runs inside the transaction that `Database` has opened."""

from alembic import context

from overseer.store.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
context.run_migrations()
