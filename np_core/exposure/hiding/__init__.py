"""`fix --hide`: every checked edit that makes a file more like everyone else's."""
