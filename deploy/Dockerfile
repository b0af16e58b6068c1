# From the repository's root: docker build -f deploy/Dockerfile .
# A SQLite site lives in /data. Give that volume a name: docker run -v freecell:/data
FROM python:3.11-slim

WORKDIR /src
COPY requirements/run.txt .
RUN pip install --no-cache-dir --require-hashes -r run.txt
COPY . .
RUN pip install --no-cache-dir --no-deps --no-build-isolation . \
    && useradd --create-home --uid 1000 freecell \
    && install -d -m 700 -o freecell /data

USER 1000
VOLUME /data
WORKDIR /data
# The compiled solver goes in the volume too, so the rest can be read-only but for /tmp.
ENV FREECELL_DATA_DIR=/data XDG_CACHE_HOME=/data/cache PYTHONUNBUFFERED=1
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["freecell", "serve", "--host", "0.0.0.0"]
