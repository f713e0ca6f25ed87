"""OpenTelemetry spans, which FastAPI sends if the standard variables name a collector."""

import os

import structlog
from fastapi.telemetry import TelemetryConfig

from wordsearch import __version__

_ENDPOINTS = ("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")


def telemetry() -> TelemetryConfig:
    """FastAPI's settings. Its log records would quote errors, and the metrics are our own."""
    off: TelemetryConfig = {"tracing": False, "metrics": False, "logs": False}
    if not any(map(os.environ.get, _ENDPOINTS)):
        return off
    try:
        from opentelemetry.sdk.resources import OTELResourceDetector, Resource
        from opentelemetry.sdk.trace import Span, SpanProcessor, TracerProvider
    except ImportError:
        structlog.get_logger().warning("no_tracing", reason="Install the extra [tracing].")
        return off

    class WithoutIds(SpanProcessor):
        def on_start(self, span: Span, parent_context: object = None) -> None:
            for name in {"url.path", "url.query"} & set(span.attributes or ()):
                span.set_attribute(name, "REDACTED")

    ours = Resource.create({"service.name": "wordsearch", "service.version": __version__})
    provider = TracerProvider(resource=ours.merge(OTELResourceDetector().detect()))
    provider.add_span_processor(WithoutIds())
    return off | {
        "tracing": True,
        "auto_configure": True,
        "tracer_provider": provider,
        "operation_spans": False,
    }
