FROM python:3.11-slim

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir --no-deps -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --create-home standpoints \
    && install -d -o standpoints /data /models

USER standpoints
WORKDIR /data
# /models is a cache: the base models are fetched and built on the first start.
ENV STANDPOINTS_DATA=/data STANDPOINTS_HOST=0.0.0.0 STANDPOINTS_MODEL_CACHE=/models/built HF_HOME=/models/hub
VOLUME ["/data", "/models"]
EXPOSE 8000
HEALTHCHECK --start-period=10m \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/readyz', timeout=20)"]
CMD ["standpoints", "serve"]
