from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Skips dead connections. The pool's own check would sleep for seconds after each."""
        pool = self.pool
        for _ in range(pool.max_size if pool else 0):
            connection = super().get_new_connection(conn_params)
            try:
                pool.check_connection(connection)
            except psycopg.OperationalError:
                pool.putconn(connection)  # which replaces it
            else:
                return connection
        return super().get_new_connection(conn_params)
