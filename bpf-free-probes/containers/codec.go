package containers

import (
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
)

// exactCodec joins a message's frames in a buffer of its own size. gRPC's pool would take 1 MiB for any list over 32 KiB, and keep it.
type exactCodec struct{ encoding.CodecV2 }

func (c exactCodec) Unmarshal(frames mem.BufferSlice, message any) error {
	return c.CodecV2.Unmarshal(mem.BufferSlice{mem.SliceBuffer(frames.Materialize())}, message)
}
