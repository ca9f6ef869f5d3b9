package param

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Merge lays over on top of base, both being input for a T. Maps merge key by
// key; a list or a scalar replaces what was there; null brings back the
// default; a new kind drops the keys of the old one; and a key drops those
// that it excludes. Whatever is wrong in the input is left for [Decode].
func Merge[T any](r Registry, base, over *Node) *Node {
	return r.merge(field{typ: reflect.TypeFor[T]()}, base, over)
}

func (r Registry) merge(f field, base, over *Node) *Node {
	form, t := formOf(f.typ)
	switch {
	case over == nil, over.Shape == Empty && form.mayBeEmpty() && base != nil:
		return base
	case over.Shape == Empty && form == slotForm && over.Origin.Line > 0:
		return base // in a file its lines were removed, but after a flag its kind was forgotten
	case over.Shape == Null:
		return nil
	case form == slotForm:
		return r.mergeSlot(f, t, asSlot(base), asSlot(over))
	case over.Shape != Map || form == scalarForm:
		return over
	case form == structForm:
		return r.mergeStruct(fieldsOf(t), base, over)
	case form == listForm:
		return r.mergeItems(f.element(t.Elem()), base, over)
	}
	entry := f.element(namedValue(t))
	return mergeEntries(base, over, func(_ string, base, over *Node) *Node { return r.merge(entry, base, over) })
}

func mergeEntries(base, over *Node, merge func(key string, base, over *Node) *Node) *Node {
	merged := &Node{Shape: Map, Origin: over.Origin}
	index := map[string]int{}
	if base != nil {
		merged.Entries = slices.Clone(base.Entries)
	}
	for i, entry := range merged.Entries {
		index[entry.Key] = i
	}
	for _, entry := range over.Entries {
		key, value := entry.Key, entry.Value
		if head, rest, dotted := strings.Cut(key, "."); dotted {
			key, value = head, Setting{rest, value}.Node()
		}
		i, ok := index[key]
		if !ok {
			i, index[key] = len(merged.Entries), len(merged.Entries)
			merged.Entries = append(merged.Entries, Entry{Key: key})
		}
		merged.Entries[i].Value = merge(key, merged.Entries[i].Value, value)
	}
	merged.Entries = slices.DeleteFunc(merged.Entries, func(e Entry) bool { return e.Value == nil })
	return merged
}

func (r Registry) mergeStruct(all fields, base, over *Node) *Node {
	for _, f := range all {
		if !over.child(f.key).isBlank() {
			for _, other := range f.excludes {
				base = base.withChild(other, nil)
			}
		}
	}
	return mergeEntries(base, over, func(key string, base, over *Node) *Node {
		if f := all.find(key); f != nil {
			return r.merge(*f, base, over)
		}
		return over
	})
}

func (r Registry) mergeSlot(f field, slot reflect.Type, base, over *Node) *Node {
	if over.Shape != Map {
		return over
	}
	name := kindName(base)
	if name == "" {
		fallback, _ := f.fallback() // Decode reports a bad default
		name = kindName(fallback)
	}
	if next := kindName(over); next != "" && next != name {
		name, base = next, nil
	}
	var all fields
	if kind, err := r.find(slot, name); err == nil {
		all = fieldsOf(reflect.TypeOf(kind))
	}
	return r.mergeStruct(all, base, over)
}

// mergeItems changes items of a list by their index, as in faults.0.at.
func (r Registry) mergeItems(item field, base, over *Node) *Node {
	merged := &Node{Shape: List, Origin: over.Origin}
	if base != nil {
		merged.Items = slices.Clone(base.Items)
	}
	for _, entry := range over.Entries {
		i, err := strconv.Atoi(entry.Key)
		if err != nil || i < 0 || i > len(merged.Items) {
			return over
		}
		if i == len(merged.Items) {
			merged.Items = append(merged.Items, nil)
		}
		merged.Items[i] = r.merge(item, merged.Items[i], entry.Value)
	}
	merged.Items = slices.DeleteFunc(merged.Items, func(n *Node) bool { return n == nil })
	return merged
}
