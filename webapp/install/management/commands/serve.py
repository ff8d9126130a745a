import os
import signal
import socket
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.core.wsgi import get_wsgi_application
from waitress import create_server

from analysis.models.build import built_folder, ensure_built
from analysis.models.catalog import EMBEDDER, READER, SMALL_SIDES
from webapp import environment
from webapp.accounts.first_admin import first_admin_path
from webapp.errors import Refusal
from webapp.importing.sample import load_sample_into_new_install
from webapp.importing.views import MAX_UPLOAD_BYTES
from webapp.install.command import InstallCommand
from webapp.install.supervisor import supervised_workers

THREADS = 16


class Command(InstallCommand):
    help = "Run the web server and the workers."
    needs_broker = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=environment.text("PORT", "8000"))
        parser.add_argument("--host", default=settings.LISTEN_HOST, help="the address to listen on")
        parser.add_argument("--no-workers", action="store_true", help="workers run elsewhere")

    def handle(self, *, host: str, port: int, no_workers: bool, **_: Any) -> None:
        settings.LISTEN_HOST = host
        settings.ALLOWED_HOSTS += [host, socket.gethostname()]
        try:
            # Django, not the server, decides whether to believe a proxy's headers.
            server = create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                threads=THREADS,
                clear_untrusted_proxy_headers=False,
                max_request_body_size=2 * MAX_UPLOAD_BYTES,
            )
        except (OSError, ValueError, OverflowError) as error:
            raise Refusal(
                f"Cannot listen on {host} port {port}: {error}. Choose another with PORT= or --port."
            ) from None
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), signal.default_int_handler)

        if missing := [spec for spec in (READER, EMBEDDER, SMALL_SIDES) if not built_folder(spec).exists()]:
            self.stderr.write("Fetching and building the models. This happens once.", style_func=str)
            # In another process, so that the server does not keep the memory.
            with ProcessPoolExecutor(min(2, os.cpu_count() or 1), get_context("spawn")) as pool:
                list(pool.map(ensure_built, missing))
        load_sample_into_new_install()

        shown = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        self.stdout.write(f"Standpoints is at http://{shown}:{port}/  (Ctrl-C stops it)")
        if path := first_admin_path():
            self.stdout.write(f"Create the admin, once, at http://{shown}:{port}{path}")
        self.stdout.flush()
        if no_workers:
            server.run()
        else:
            with supervised_workers():
                server.run()
