const LONGEST_HIGHLIGHTED = 20_000; // characters
const OPEN_GROUPS = ["Solving", "Checking", "Stored puzzles"];
const MOST_OPTIONS_ABOVE_A_BODY = 3;

/** The page opens on the main job. A link to a route still opens its group. */
const foldOtherGroups = () => ({
  wrapComponents: {
    OperationTag:
      (Group, { React }) =>
      (props) => {
        const getConfigs = () => ({ ...props.getConfigs(), docExpansion: OPEN_GROUPS.includes(props.tag) ? "list" : "none" });
        return React.createElement(Group, { ...props, getConfigs });
      },
  },
});

/** Many optional parameters would push the body and the Execute button out of view. */
const foldOptions = () => ({
  wrapComponents: {
    parameters:
      (Parameters, { React }) =>
      (props) => {
        const [isAskedFor, setAskedFor] = React.useState(false);
        const count = props.parameters.count((parameter) => !parameter.get("required"));
        const isFolded = !isAskedFor && count > MOST_OPTIONS_ABOVE_A_BODY && props.operation.has("requestBody");
        const button = { className: "btn show-options", onClick: () => setAskedFor(true) };
        return React.createElement(
          "div",
          { className: isFolded ? "options-folded" : "" },
          React.createElement(Parameters, props),
          isFolded && React.createElement("button", button, `Show ${count} optional parameters`),
        );
      },
  },
});

/** Highlighting makes an element of every token, which freezes the tab for a large puzzle. */
const plainWhenLong = () => ({
  wrapComponents: {
    SyntaxHighlighter:
      (Highlighter, { React }) =>
      (props) =>
        props.children?.length > LONGEST_HIGHLIGHTED
          ? React.createElement("pre", { className: `${props.className ?? ""} plain`, tabIndex: 0 }, props.children)
          : React.createElement(Highlighter, props),
  },
});

/** Swagger UI keeps a chosen file when another type of body is chosen, and would send it again. */
const forgetFileWithItsType = () => ({
  statePlugins: {
    oas3: {
      wrapActions: {
        setRequestContentType: (setType, system) => (change) => {
          const { pathMethod } = change;
          const body = system.oas3Selectors.requestBodyValue(...pathMethod);
          if (body && typeof body !== "string") {
            system.oas3Actions.setRetainRequestBodyValueFlag({ value: false, pathMethod });
            system.oas3Actions.setRequestBodyValue({ value: undefined, pathMethod });
          }
          return setType(change);
        },
      },
    },
  },
});

const contract = await (await fetch("openapi.json")).json();
// Requests go to where this page came from, which may be under a proxy's path prefix.
const servers = [{ url: new URL(".", location.href).href.slice(0, -1) }];

window.SwaggerUIBundle({
  spec: { ...contract, servers },
  dom_id: "#docs",
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  displayRequestDuration: true,
  plugins: [foldOtherGroups, foldOptions, plainWhenLong, forgetFileWithItsType],
  validatorUrl: null,
});
