"""Renderings of the case, made by Mitsuba from the same solids as the meshes."""
