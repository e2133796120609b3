# Build from the project's root: docker build -f deploy/Dockerfile -t kaboot .
FROM python:3.13-slim AS build
RUN python -m venv /opt/kaboot
COPY requirements/base.txt /source/requirements/
RUN /opt/kaboot/bin/pip install --no-cache-dir -r /source/requirements/base.txt
COPY . /source
RUN /opt/kaboot/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.13-slim
RUN useradd --uid 1000 kaboot && install -d -o kaboot -g kaboot -m 700 /data
COPY --from=build /opt/kaboot /opt/kaboot
ENV PATH=/opt/kaboot/bin:$PATH KABOOT_DATA_DIR=/data PYTHONUNBUFFERED=1
USER kaboot
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=8)"]
ENTRYPOINT ["kaboot"]
CMD ["serve"]
