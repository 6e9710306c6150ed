"""The HTTP API and the web page.

The serving process only carries bytes. Requests are parsed, read and summarized in worker
processes, where a file that hangs or crashes costs one request.
"""
