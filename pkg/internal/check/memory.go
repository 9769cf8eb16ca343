package check

import "github.com/nodetriage/nodetriage/pkg/internal/snapshot"

// Memory names a value that a check keeps from one diagnosis to the next.
type Memory[T any] snapshot.Key[T]

// Recall returns the value that was last kept, which must not be changed.
func (m Memory[T]) Recall(p *Pass) T { return snapshot.Key[T](m).In(p.Memories).Value }

// Keep replaces the value.
func (m Memory[T]) Keep(p *Pass, value T) { snapshot.Key[T](m).Put(p.Memories, snapshot.Read(value)) }
