# The HTTP service, on the port that DUUI's Docker driver expects.
FROM python:3.11-slim-bookworm AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends default-jdk-headless maven
COPY . /source
RUN python -m venv /opt/heidelneural && /opt/heidelneural/bin/pip install --no-cache-dir /source

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install -y --no-install-recommends default-jre-headless \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/heidelneural /opt/heidelneural
ENV PATH=/opt/heidelneural/bin:$PATH
USER nobody
EXPOSE 9714
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:9714/health')"]
ENTRYPOINT ["heidelneural", "serve", "--host", "0.0.0.0", "--port", "9714"]
