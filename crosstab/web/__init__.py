"""The main job as a page on this computer. The browser holds the files, the server nothing.

Each request to `app` brings the page's whole state, a `work.Work`. The answer is an `overview`
with its `facts`, a file's `tables`, the verdicts on `arrivals`, or a file to be `saved`.
`controls` has the form's labels, and `memory` spares reading the files again.
The browser's side begins in static/page.js.
"""
