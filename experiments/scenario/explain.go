package scenario

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"greensim/devices"
	"greensim/internal/suggest"
	"greensim/sim/param"
)

// explainKeys improves the advice on unknown keys at the top of a scenario.
func (d Draft) explainKeys(errs param.Errors) param.Errors {
	paths := sync.OnceValue(func() []param.Path { return Paths(d.kinds) })
	for i, e := range errs {
		if !strings.HasPrefix(e.Message, param.Unknown) || strings.Contains(e.Key, ".") {
			continue
		}
		nearest, near := suggest.Nearest(e.Key, []string{baseKey, nameKey, "scenarios", "vary", "seeds"})
		switch deeper := pathEndingIn(e.Key, paths()); {
		case e.Key == "seed":
			errs[i].Message = "a scenario has no seed: give --seed to run, or --seeds to sweep"
		case nearest == e.Key:
			errs[i].Message = "belongs at the top of a file, and cannot be set"
		case deeper != "":
			errs[i].Message = fmt.Sprintf("%s: did you mean %q?", param.Unknown, deeper)
		case near:
			errs[i].Message = fmt.Sprintf("%s: did you mean %q?", param.Unknown, nearest)
		}
	}
	return errs
}

// pathEndingIn returns the full path of the first parameter with that key.
func pathEndingIn(key string, paths []param.Path) string {
	for _, p := range paths {
		if _, last := param.Split(p.Key); last == key {
			return p.Key
		}
	}
	return ""
}

// explainTypes replaces the many keys that a misspelt server type lacks with
// one fault that names it.
func (d Draft) explainTypes(errs param.Errors) param.Errors {
	builtIn := slices.Sorted(maps.Keys(devices.ServerTypes()))
	for _, entry := range d.serverEntries() {
		if slices.Contains(builtIn, entry.Key) {
			continue
		}
		path := param.Join(serversKey, entry.Key)
		var lacking []string
		errs = slices.DeleteFunc(errs, func(e param.Error) bool {
			key, within := strings.CutPrefix(e.Key, path+".")
			if within = within && !strings.Contains(key, ".") && strings.HasPrefix(e.Message, param.Missing); within {
				lacking = append(lacking, key)
			}
			return within
		})
		if lacking != nil {
			errs.Add(entry.Value.Origin, path, "not a built-in server type (%s), and a new one also needs %s",
				suggest.Advice(entry.Key, builtIn), strings.Join(lacking, ", "))
		}
	}
	return errs
}
