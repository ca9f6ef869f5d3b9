package scenario

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"greensim/experiments/simulation"
	"greensim/sim/param"
)

// Paths lists every key that a scenario may have, with those of all its kinds.
func Paths(kinds param.Registry) []param.Path {
	return param.Paths(param.Describe[simulation.Spec](kinds))
}

// explainPlaces improves the advice where a key or a kind is right, but is in the
// wrong place.
func (d Draft) explainPlaces(input *param.Node, errs param.Errors) param.Errors {
	if len(errs) == 0 {
		return nil
	}
	paths := Paths(d.kinds)
	for i, e := range errs {
		advice := ""
		switch {
		case strings.HasPrefix(e.Message, param.Unknown) && strings.Contains(e.Key, "."):
			if advice = otherKinds(paths, e.Key); advice == "" {
				advice = deeperKey(paths, e.Key)
			}
		case strings.HasPrefix(e.Message, param.UnknownKind):
			if kind := input.Get(e.Key); kind != nil {
				advice = otherSlot(paths, e.Key, kindText(kind))
			}
		case strings.HasPrefix(e.Message, param.NotAMap):
			parent, last := param.Split(e.Key)
			if named := param.Join(parent, param.AnyName+"."+last); slices.ContainsFunc(paths, func(p param.Path) bool { return p.Is(named) }) {
				errs[i].Message = fmt.Sprintf("a name comes first: write %s", named)
			}
		}
		if lead, _, _ := strings.Cut(e.Message, ": "); advice != "" {
			errs[i].Message = lead + ": " + advice
		}
	}
	return errs
}

func kindText(slot *param.Node) string {
	if kind := slot.Get(param.KindKey); kind != nil {
		slot = kind
	}
	return strings.ToLower(strings.TrimSpace(slot.Text))
}

// otherKinds names the kinds that do have a key.
func otherKinds(paths []param.Path, key string) string {
	var kinds []string
	for _, p := range paths {
		if kind := p.Owner().Kind; p.Is(key) && kind != "" && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	if kinds == nil {
		return ""
	}
	slot, _ := param.Split(key)
	return fmt.Sprintf("it needs %s to be %s", slot, strings.Join(kinds, " or "))
}

// deeperKey finds a key further down, which needs no change of kind above it.
func deeperKey(paths []param.Path, key string) string {
	parent, last := param.Split(key)
	for _, p := range paths {
		rest, ok := p.Under(parent)
		if ok && strings.HasSuffix(rest, "."+last) && len(p.Needs) == 0 {
			return fmt.Sprintf("did you mean %q?", param.Join(parent, rest))
		}
	}
	return ""
}

// otherSlot finds the slot that has a kind, by choice one beside the key, or
// the kinds that read a file that was given as a kind.
func otherSlot(paths []param.Path, key, kind string) string {
	parent, _ := param.Split(key)
	var slots, readers []string
	for _, p := range paths {
		if slices.Contains(p.Names(), kind) && !slices.Contains(slots, p.Key) {
			if rest, beside := p.Under(parent); beside && !strings.Contains(rest, ".") {
				return "it is a kind of " + param.Join(parent, rest)
			}
			slots = append(slots, p.Key)
		}
		if rest, ok := p.Under(key); ok && p.Type == "file" && rest != "" && !strings.Contains(rest, ".") {
			readers = append(readers, fmt.Sprintf("{kind: %s, %s: ...}", p.Owner().Kind, rest))
		}
	}
	switch {
	case slots != nil:
		return "it is a kind of " + slots[0]
	case readers != nil && filepath.Ext(kind) != "":
		return "to read a file, write " + strings.Join(readers, " or ")
	}
	return ""
}
