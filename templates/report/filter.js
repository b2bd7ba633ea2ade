// A <select data-filter="ID"> shows only those children of #ID whose data-key is the chosen value.
for (const select of document.querySelectorAll("select[data-filter]")) {
  const apply = () => {
    for (const item of document.getElementById(select.dataset.filter).children) {
      item.hidden = select.value !== "" && item.dataset.key !== select.value;
    }
  };
  select.addEventListener("change", apply);
  select.parentElement.hidden = false;
  apply();
}
