"""From reviews to opinion graphs: what people think of one thing, and why."""
