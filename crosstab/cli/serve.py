"""`crosstab serve`: the main job in a browser."""

import click

from crosstab.cli import console, interrupts


@click.command(short_help="The main job in a browser, on this computer only.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8064,
    metavar="N",
    show_default=True,
    help="If it is taken, another is picked.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def serve(port: int, no_browser: bool) -> None:
    """Open a page on which to drop a crosstable, set the prizes and download the reports.

    \b
    crosstab serve
    """
    import threading
    import webbrowser

    from crosstab.web import server

    listener = server.listen(port)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    console.tell(
        f"crosstab is at {address}\nLeave this window open while you work. Ctrl-C stops it."
    )
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    interrupts.stop_tidily()
    server.run(listener)
