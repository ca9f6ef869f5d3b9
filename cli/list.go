package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"greensim/experiments/scenario"
	"greensim/internal/suggest"
	"greensim/results/grid"
	"greensim/sim/param"
)

func listCommand(kinds param.Registry) *cobra.Command {
	return &cobra.Command{
		Use:   "list [TOPIC|NAME|KEY]",
		Short: "List the presets, schedulers, topologies, keys, metrics and more",
		Example: `  greensim list
  greensim list schedulers
  greensim list fat-tree
  greensim list wake_time`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completeListable(kinds).matching,
		RunE: func(cmd *cobra.Command, args []string) error {
			topics := catalogue(kinds)
			if len(args) == 0 {
				fmt.Fprint(cmd.OutOrStdout(), overview(topics).Text())
				return nil
			}
			entries, err := lookUp(topics, strings.ToLower(args[0]))
			if keys := keysCalled(kinds, strings.ToLower(args[0])); err != nil && keys != nil {
				entries, err = []entry{{table: keyTable("", keys)}}, nil
			}
			for i, e := range entries {
				if i > 0 {
					fmt.Fprintln(cmd.OutOrStdout())
				}
				if len(e.table.Rows) == 0 {
					fmt.Fprintln(cmd.OutOrStdout(), e.table.Title)
				} else {
					fmt.Fprint(cmd.OutOrStdout(), e.table.Text())
				}
			}
			return err
		},
	}
}

func overview(topics []topic) grid.Grid {
	const width = 84
	table := textTable("", "topic", "holds")
	table.Note = "For details: greensim list TOPIC, NAME or KEY."
	for _, t := range topics {
		var names []string
		for _, e := range t.entries {
			if t.name != "presets" && t.name != "keys" && t.name != "metrics" {
				names = append(names, e.name)
				continue
			}
			for _, row := range e.table.Rows {
				if !strings.Contains(row[0].Text, ".") {
					names = append(names, row[0].Text)
				}
			}
		}
		heading, line := t.name, ""
		for _, name := range names {
			if len(line)+len(name) > width {
				table.Rows = append(table.Rows, grid.Cells(heading, line))
				heading, line = "", ""
			}
			line += name + "  "
		}
		table.Rows = append(table.Rows, grid.Cells(heading, line))
	}
	return table
}

func listable(topics []topic) (topicNames, entryNames []string) {
	for _, t := range topics {
		topicNames = append(topicNames, t.name)
		for _, e := range t.entries {
			entryNames = append(entryNames, e.name)
		}
	}
	return topicNames, entryNames
}

// lookUp returns a topic's entries or else the entries with that name.
func lookUp(topics []topic, name string) ([]entry, error) {
	var named []entry
	for _, t := range topics {
		if t.name == name || t.name == slotTopicName(name) {
			return t.entries, nil
		}
		for _, e := range t.entries {
			if e.name == name {
				named = append(named, e)
			}
		}
	}
	if named != nil {
		return named, nil
	}
	topicNames, entryNames := listable(topics)
	if nearest, near := suggest.Nearest(name, slices.Concat(topicNames, entryNames)); near {
		topicNames = []string{nearest}
	}
	return nil, fmt.Errorf("there is nothing called %q to list: %s", name, suggest.Advice(name, topicNames))
}

// keysCalled returns the keys whose paths end in name, and those within them,
// each with the kinds that have it.
func keysCalled(kinds param.Registry, name string) (keys []param.Parameter) {
	owners := [][]string{}
	for _, p := range scenario.Paths(kinds) {
		if _, within := p.Under(name); !within && !strings.Contains("."+p.Key+".", "."+name+".") {
			continue
		}
		at := slices.IndexFunc(keys, func(k param.Parameter) bool { return k.Key == p.Key && k.Help == p.Help && k.Default == p.Default })
		if at < 0 {
			at, keys, owners = len(keys), append(keys, p.Parameter), append(owners, nil)
		}
		if kind := p.Owner().Kind; kind != "" && !slices.Contains(owners[at], kind) {
			owners[at] = append(owners[at], kind)
		}
	}
	for i, names := range owners {
		if names != nil {
			keys[i].Help += " [" + strings.Join(names, ", ") + "]"
		}
	}
	return keys
}
