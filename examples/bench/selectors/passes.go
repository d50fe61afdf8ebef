package main

import (
	_ "embed"
	"slices"

	"fastbrowser/selection"
)

// crowdText is a department store's menus, filters and footer: 200 controls that no description means.
//
//go:embed pages/crowd.txt
var crowdText string

// A trial is one part of the set, put to a selector in one way.
type trial struct {
	part, pass string
	pages      []page
}

func trialsOf(all []page, parts []string) (trials []trial, err error) {
	crowd, err := parseControls(crowdText)
	if err != nil {
		return nil, err
	}
	for _, part := range parts {
		pages := slices.DeleteFunc(slices.Clone(all), func(p page) bool { return p.heldBack != (part == "held-back") })
		trials = append(trials,
			trial{part, "as written", pages},
			trial{part, "crowded", rewrite(pages, func(c labelled) (labelled, bool) { return amid(crowd, c), true })},
			trial{part, "answer removed", rewrite(pages, withoutAnswer)},
		)
	}
	return trials, nil
}

// rewrite changes each case, or leaves it out.
func rewrite(pages []page, change func(labelled) (changed labelled, keep bool)) []page {
	pages = slices.Clone(pages)
	for i, p := range pages {
		pages[i].cases = nil
		for _, c := range p.cases {
			if c, keep := change(c); keep {
				pages[i].cases = append(pages[i].cases, c)
			}
		}
	}
	return pages
}

// amid puts a page's controls in the middle of those of the crowd that the action can use.
func amid(crowd []selection.Candidate, c labelled) labelled {
	usable := slices.DeleteFunc(slices.Clone(crowd), func(other selection.Candidate) bool { return !canUse(c.Action, other.Role) })
	half := len(usable) / 2
	c.Candidates = slices.Concat(usable[:half], c.Candidates, usable[half:])
	if c.want != mustRefuse {
		c.want += half
	}
	return c
}

// withoutAnswer is the page on which the agent's control has not appeared: any pick is wrong.
func withoutAnswer(c labelled) (labelled, bool) {
	if c.want == mustRefuse {
		return c, false
	}
	c.Candidates, c.want = slices.Delete(slices.Clone(c.Candidates), c.want, c.want+1), mustRefuse
	return c, true
}
