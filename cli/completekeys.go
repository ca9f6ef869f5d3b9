package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"greensim/experiments/scenario"
	"greensim/sim/param"
)

// scenarioKeys completes key=value for the scenario on a command line.
type scenarioKeys struct {
	paths []param.Path
	tree  *param.Node // nil if the scenario is not known, and then any kind's keys are offered
}

func keysOf(kinds param.Registry, cmd *cobra.Command, args []string) scenarioKeys {
	keys := scenarioKeys{paths: scenario.Paths(kinds)}
	if len(args) == 0 {
		return keys
	}
	if draft, errs := scenario.Load(kinds, args[0], param.Origin{}); errs == nil {
		words, _ := cmd.Flags().GetStringArray("set")
		settings, _ := scenario.ParseSettings(words)
		keys.tree = draft.Set(nil, settings).Sketch()
	}
	return keys
}

// complete offers the next part of a key or, after =, its values.
func (k scenarioKeys) complete(typed string, several bool) []cobra.Completion {
	key, value, hasValue := strings.Cut(typed, "=")
	if !hasValue {
		return k.next(key[:max(0, strings.LastIndex(key, "."))])
	}
	if several {
		value = value[strings.LastIndex(value, ",")+1:]
	}
	var values []cobra.Completion
	for _, p := range k.paths {
		if p.Is(scenario.SlotKey(key)) && k.applies(p, key) {
			values = append(values, valuesOf(p.Parameter, value)...)
		}
	}
	return prefixed(strings.TrimSuffix(typed, value), values)
}

// applies reports whether the scenario may have the kinds that a path needs.
// key spells the names and indexes of the slots, as far as it goes.
func (k scenarioKeys) applies(p param.Path, key string) bool {
	parts := strings.Split(key, ".")
	return !slices.ContainsFunc(p.Needs, func(need param.Chosen) bool {
		depth := strings.Count(need.Slot, ".") + 1
		if depth > len(parts) {
			return false
		}
		chosen := k.tree.Get(param.Join(strings.Join(parts[:depth], "."), param.KindKey))
		return chosen != nil && chosen.Text != need.Kind
	})
}

// next offers the keys just beneath parent, with = if they take a value and a dot if they hold more.
func (k scenarioKeys) next(parent string) (words []cobra.Completion) {
	for _, p := range k.paths {
		rest, ok := p.Under(parent)
		if !ok || rest == "" || !k.applies(p, parent) {
			continue
		}
		switch part, _, deeper := strings.Cut(rest, "."); {
		case part == param.AnyName || part == param.AnyIndex:
			for _, name := range k.namesIn(parent) {
				words = append(words, param.Join(parent, name)+".")
			}
		case deeper:
			words = append(words, param.Join(parent, part)+".")
		case p.Type != "map":
			words = append(words, cobra.CompletionWithDesc(param.Join(parent, part)+"=", p.Help))
		}
	}
	return words
}

// namesIn returns the names or indexes that a map or a list has so far.
func (k scenarioKeys) namesIn(key string) []string {
	held := k.tree.Get(key)
	names := entryKeys(held)
	if held != nil {
		for i := range held.Items {
			names = append(names, strconv.Itoa(i))
		}
	}
	if key == "servers" {
		for _, builtIn := range scenario.ServerTypes() {
			names = append(names, builtIn.Key)
		}
	}
	return names
}

func valuesOf(p param.Parameter, typed string) (values []cobra.Completion) {
	for _, choice := range p.Choices {
		values = append(values, cobra.CompletionWithDesc(choice.Name, choice.Help))
	}
	if p.Type == "file" { // shells do not complete the path in key=path themselves
		values = append(values, filesBeside(typed)...)
	}
	return append(values, p.Values...)
}

// completeFabric offers the keys of the kind that is the first argument.
func completeFabric(kinds param.Registry) completer {
	return func(_ *cobra.Command, args []string, typed string) (words []cobra.Completion) {
		const slot = "topology."
		keys := keysOf(kinds, nil, nil)
		keys.tree = keys.tree.With(slot+param.KindKey, &param.Node{Text: strings.ToLower(args[0])})
		for _, word := range keys.complete(slot+typed, false) {
			words = append(words, strings.TrimPrefix(word, slot))
		}
		return append(words, cobra.CompletionWithDesc("servers=", "the size nearest so many servers"))
	}
}
