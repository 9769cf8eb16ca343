package host

// AsOnOlderKernels returns the same node, read without the kernel's help in resolving links.
func (r *Root) AsOnOlderKernels() *Root { return &Root{dir: r.dir, live: r.live} }
