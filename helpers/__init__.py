"""The mathematics, pictures and sliders that the lessons share."""
