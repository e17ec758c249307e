const chosen = new URLSearchParams(location.search).get("faults")?.split(",");

/** Whether the fault that breaks this property is planted. `?faults=a,b` plants those alone, on either page. */
export const planted = (property) => chosen?.includes(property) ?? "faulty" in document.documentElement.dataset;
