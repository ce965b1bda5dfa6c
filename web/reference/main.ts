// Swagger UI, because Scalar, RapiDoc and OpenAPI Explorer write inline styles, which the content security policy refuses.
import "./styles.css";
import SwaggerUIBundle from "swagger-ui-dist/swagger-ui-es-bundle.js";

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
document.documentElement.classList.toggle("dark-mode", dark.matches);

SwaggerUIBundle({
  dom_id: "#reference",
  url: "/api/v1/openapi.json",
  filter: true,
  tagsSorter: "alpha",
  defaultModelRendering: "model",
  // `x-access` names the role that a route needs.
  showExtensions: true,
  // A request from here would carry the reader's cookie, and change their real data.
  supportedSubmitMethods: [],
  validatorUrl: null,
});
