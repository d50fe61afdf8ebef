// Package models puts the llm selector and composition to a trained model, which
// "make models" serves with llama.cpp on loopback. docs/models.md has the figures.
package models
