const domNode = document.getElementById("routes");
SwaggerUIBundle({ domNode, url: domNode.dataset.schema, defaultModelsExpandDepth: 0 });
