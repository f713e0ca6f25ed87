# Any Debian-based image with Python 3.11 to 3.14 will do. Numba has no wheels for Alpine.
ARG BASE=python:3.13-slim-bookworm

# Numba caches machine code for one named CPU. With a baseline, the same at build and at run,
# any machine can load the kernels that were compiled here.
FROM ${BASE} AS base-amd64
ENV NUMBA_CPU_NAME=x86-64-v2 NUMBA_CPU_FEATURES=""

FROM ${BASE} AS base-arm64
ENV NUMBA_CPU_NAME=generic NUMBA_CPU_FEATURES=""

FROM base-${TARGETARCH:-amd64} AS base
ENV PATH=/opt/wordsearch/bin:$PATH WORDSEARCH_KERNEL_CACHE=/opt/wordsearch/kernels


FROM base AS build
WORKDIR /source
COPY requirements/runtime.txt .
RUN python3 -m venv /opt/wordsearch \
    && pip install --no-cache-dir --no-deps --requirement runtime.txt
COPY pyproject.toml README.md LICENSE ./
COPY service service
RUN pip install --no-cache-dir --no-deps . \
    && pip check \
    && wordsearch compile \
    && chmod -R a+rX /opt/wordsearch/kernels


FROM base
# Chinese, Japanese and Korean; Tamil, Bengali and the other scripts that the built-in fonts lack
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-cjk fonts-noto-core \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --home-dir /data wordsearch \
    && install --directory --owner wordsearch --group wordsearch /data
COPY --from=build /opt/wordsearch /opt/wordsearch
ENV WORDSEARCH_DATABASE_URL=sqlite:////data/wordsearch.db
# By number, so that an orchestrator can tell that it isn't root. It writes to /data and /tmp only.
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["wordsearch"]
CMD ["serve", "--host", "0.0.0.0"]
