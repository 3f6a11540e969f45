"""Private. TLS links, the mesh, mDNS, and the threads that drive the protocol."""
