sh build && ./demo
