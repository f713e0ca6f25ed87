const contract = await (await fetch("openapi.json")).json();
// Requests go to where this page came from, which may be under a proxy's path prefix.
const servers = [{ url: new URL(".", location.href).href.slice(0, -1) }];

window.SwaggerUIBundle({
  spec: { ...contract, servers },
  dom_id: "#docs",
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  displayRequestDuration: true,
  validatorUrl: null,
});
