SwaggerUIBundle({ url: "/api/v1/schema/", dom_id: "#console", validatorUrl: null });
